; Installs build/windows/regviz for one user, with no need for an administrator.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!define BUILT "..\..\build\windows"
!include "${BUILT}\contents.nsh"
!include LogicLib.nsh
!include MUI2.nsh

!define WINDOW "$INSTDIR\regviz-window.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\regviz"

Name "regviz"
BrandingText "regviz ${VERSION}"
OutFile "..\..\dist\regviz-${VERSION}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\regviz"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${BUILT}\regviz.ico"
!define MUI_UNICON "${BUILT}\regviz.ico"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "regviz is open. Save your work and close it, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "regviz is still open, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\regviz.exe"
  ; An earlier version's libraries must not be left among the new ones.
  ${If} ${FileExists} "$INSTDIR\uninstall-regviz.exe"
    ExecWait '"$INSTDIR\uninstall-regviz.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${BUILT}\regviz\*"
  File prompt.cmd
  WriteUninstaller "$INSTDIR\uninstall-regviz.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\regviz.lnk" "${WINDOW}" "" "${WINDOW}" 0
  CreateShortcut "$SMPROGRAMS\regviz command line.lnk" "$SYSDIR\cmd.exe" '/k call "$INSTDIR\prompt.cmd"'

  WriteRegStr HKCU "${CLASSES}\.regviz" "" regviz.document
  WriteRegStr HKCU "${CLASSES}\regviz.document" "" "regviz document"
  WriteRegStr HKCU "${CLASSES}\regviz.document\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\regviz.document\shell\open\command" "" '"${WINDOW}" "%1"'

  WriteRegStr HKCU "${LISTING}" DisplayName regviz
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW},0"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall-regviz.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  !insertmacro RefreshExplorer
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\regviz.exe"
  !insertmacro RemoveOwnFiles
  Delete "$INSTDIR\prompt.cmd"
  Delete "$INSTDIR\uninstall-regviz.exe"
  RMDir "$INSTDIR" ; only if it is empty
  Delete "$SMPROGRAMS\regviz.lnk"
  Delete "$SMPROGRAMS\regviz command line.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.regviz" ""
  ${If} $0 == regviz.document
    DeleteRegKey HKCU "${CLASSES}\.regviz"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\regviz.document"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro RefreshExplorer
SectionEnd
