"""Linear, Logistic and Network, and the costs that judge them."""
