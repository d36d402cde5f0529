@echo off
rem Double-click this on Windows to install Jevtab from its source.
setlocal
where node >nul 2>&1
if errorlevel 1 (
  echo Jevtab needs Node 20.19 or later. Install it from https://nodejs.org, then open this file again.
) else (
  node -- "%~dp0scripts\install\from-source.mjs" %*
)
set "RESULT=%errorlevel%"
rem The window of a double-click would close before it could be read.
if "%~1"=="" pause
exit /b %RESULT%
