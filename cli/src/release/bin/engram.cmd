@echo off
rem Runs Engram. It needs Java 17 or newer, on the path or in JAVA_HOME. JAVA_OPTS adds to the options of the JVM.
setlocal
if not defined ENGRAM_MODELS set "ENGRAM_MODELS=%~dp0..\lib\models"
set "ENGRAM_JAVA=java"
if defined JAVA_HOME set "ENGRAM_JAVA=%JAVA_HOME%\bin\java"
rem A process that stays must not go on without memory: it would hang, and still look alive.
set "ENGRAM_STAYS="
for %%c in (serve encode mcp) do if "%~1"=="%%c" set "ENGRAM_STAYS=-XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr"
"%ENGRAM_JAVA%" --enable-native-access=ALL-UNNAMED %ENGRAM_STAYS% %JAVA_OPTS% -jar "%~dp0..\lib\quarkus-run.jar" %*
exit /b %ERRORLEVEL%
