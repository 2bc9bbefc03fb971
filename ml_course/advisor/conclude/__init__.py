"""From the errors of the trials to gains, a verdict and advice."""
