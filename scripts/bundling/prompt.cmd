@set "PATH=%~dp0;%PATH%"
@echo The regviz command works in this window. Try: regviz --help
