"""Look things up in a report."""


def remedy(report, name):
    return next(each for each in report.tried if each.name == name)


def found(report):
    return {each.kind: each.columns for each in report.findings}


def message(report, kind):
    return next(each.message for each in report.findings if each.kind == kind)


def words(report):
    return " ".join(str(report).split())
