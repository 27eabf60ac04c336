// The editor for settings and other files.
