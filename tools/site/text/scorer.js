// Sphinx ranks by single words, and most lessons use them all. So a title that holds the query wins.
var Scorer = {
  title: 15, partialTitle: 7, term: 5, partialTerm: 2,
  objNameMatch: 0, objPartialMatch: 0, objPrio: {}, objPrioDefault: 0,
  score([, title, , , score]) {
    const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    return score + 100 * title.toLowerCase().includes(query);
  },
};
