import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A program of the OS that shows a masked field. It prints what was typed, and exits with 1 when cancelled. */
export interface PromptProgram {
  file: string;
  args(message: string): string[];
}

const TITLE = "Jevtab";

const APPLESCRIPT = [
  "on run argv",
  "activate",
  `text returned of (display dialog (item 1 of argv) with title "${TITLE}" default answer "" with hidden answer)`,
  "end run",
];

function powerShellScript(message: string): string {
  return `
Add-Type -AssemblyName System.Windows.Forms
[Windows.Forms.Application]::EnableVisualStyles()
$label = New-Object Windows.Forms.Label -Property @{ Text = '${message.replaceAll("'", "''")}'; Left = 12; Top = 12; Width = 400; Height = 36 }
$field = New-Object Windows.Forms.TextBox -Property @{ UseSystemPasswordChar = $true; Left = 12; Top = 52; Width = 400 }
$ok = New-Object Windows.Forms.Button -Property @{ Text = 'OK'; DialogResult = 'OK'; Left = 337; Top = 88 }
$form = New-Object Windows.Forms.Form -Property @{ Text = '${TITLE}'; Width = 440; Height = 164; AcceptButton = $ok; TopMost = $true
  StartPosition = 'CenterScreen'; FormBorderStyle = 'FixedDialog'; MinimizeBox = $false; MaximizeBox = $false }
$form.Controls.AddRange(@($label, $field, $ok))
if ($form.ShowDialog() -ne 'OK') { exit 1 }
[Console]::Out.Write($field.Text)`;
}

function candidates(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): PromptProgram[] {
  if (platform === "darwin") {
    return [
      { file: "/usr/bin/osascript", args: (message) => [...APPLESCRIPT.flatMap((line) => ["-e", line]), message] },
    ];
  }
  if (platform === "win32") {
    const file = join(env.SystemRoot ?? "C:\\Windows", "System32", "WindowsPowerShell", "v1.0", "powershell.exe");
    const encoded = (message: string): string => Buffer.from(powerShellScript(message), "utf16le").toString("base64");
    return [
      { file, args: (message) => ["-NoProfile", "-NonInteractive", "-STA", "-EncodedCommand", encoded(message)] },
    ];
  }
  if (!env.DISPLAY && !env.WAYLAND_DISPLAY) return [];
  const onPath = (name: string, args: PromptProgram["args"]): PromptProgram[] =>
    (env.PATH ?? "").split(delimiter).flatMap((folder) => (folder ? { file: join(folder, name), args } : []));
  const zenity = onPath("zenity", (message) => ["--entry", "--hide-text", "--title", TITLE, "--text", message]);
  const kdialog = onPath("kdialog", (message) => ["--title", TITLE, "--password", message]);
  return /KDE/i.test(env.XDG_CURRENT_DESKTOP ?? "") ? [...kdialog, ...zenity] : [...zenity, ...kdialog];
}

export function findPromptProgram(platform = process.platform, env = process.env): PromptProgram | undefined {
  return candidates(platform, env).find(({ file }) => existsSync(file));
}
