"""The web page and the HTTP API, which `saaransh serve` starts."""
