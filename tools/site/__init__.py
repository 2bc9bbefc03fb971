"""Build the course as a web site: `python run.py site FOLDER`."""
