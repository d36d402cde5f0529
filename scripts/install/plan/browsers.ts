import { configHome, dataHome, type Machine, pathOn } from "./machine.ts";

interface BrowserKind {
  name: string;
  /** The user-data folder on each system, below `dataHome`. */
  linux?: string;
  macos: string;
  windows: string;
  /** On Windows the user-data folder is in the roaming profile. */
  roaming?: boolean;
  /** The systems on which it looks for hosts in Chrome's folder. */
  readsChromes?: Machine["system"][];
  /** The keys below `HKCU\Software` in which it looks for hosts. The default is Chrome's. */
  registry?: string[];
  /** The user-data folder of its Snap, below the home folder. */
  snap?: string;
  flatpak?: string;
  /** How `jevtab launch` finds it: names on PATH, the macOS app, and the path below Program Files. */
  program?: { commands: string[]; app: string; exe: string };
}

const CHROME_KEY = "Google\\Chrome";

export const BROWSERS = {
  chromium: {
    name: "Chromium",
    linux: "chromium",
    macos: "Chromium",
    windows: "Chromium/User Data",
    registry: ["Chromium"],
    snap: "snap/chromium/common/chromium",
    flatpak: "org.chromium.Chromium",
    program: { commands: ["chromium", "chromium-browser"], app: "Chromium", exe: "Chromium/Application/chrome.exe" },
  },
  chrome: {
    name: "Chrome",
    linux: "google-chrome",
    macos: "Google/Chrome",
    windows: "Google/Chrome/User Data",
    flatpak: "com.google.Chrome",
    program: {
      commands: ["google-chrome", "google-chrome-stable"],
      app: "Google Chrome",
      exe: "Google/Chrome/Application/chrome.exe",
    },
  },
  brave: {
    name: "Brave",
    linux: "BraveSoftware/Brave-Browser",
    macos: "BraveSoftware/Brave-Browser",
    windows: "BraveSoftware/Brave-Browser/User Data",
    readsChromes: ["macos"],
    snap: "snap/brave/current/.config/BraveSoftware/Brave-Browser",
    flatpak: "com.brave.Browser",
    program: {
      commands: ["brave-browser"],
      app: "Brave Browser",
      exe: "BraveSoftware/Brave-Browser/Application/brave.exe",
    },
  },
  edge: {
    name: "Edge",
    linux: "microsoft-edge",
    macos: "Microsoft Edge",
    windows: "Microsoft/Edge/User Data",
    registry: ["Microsoft\\Edge"],
    flatpak: "com.microsoft.Edge",
    program: { commands: ["microsoft-edge"], app: "Microsoft Edge", exe: "Microsoft/Edge/Application/msedge.exe" },
  },
  vivaldi: {
    name: "Vivaldi",
    linux: "vivaldi",
    macos: "Vivaldi",
    windows: "Vivaldi/User Data",
    snap: "snap/vivaldi/current/.config/vivaldi",
    flatpak: "com.vivaldi.Vivaldi",
  },
  opera: {
    name: "Opera",
    linux: "opera",
    macos: "com.operasoftware.Opera",
    windows: "Opera Software/Opera Stable",
    roaming: true,
    readsChromes: ["linux", "macos"],
    snap: "snap/opera/current/.config/opera",
    flatpak: "com.opera.Opera",
  },
  arc: {
    name: "Arc",
    macos: "Arc/User Data",
    windows: "Packages/TheBrowserCompany.Arc_ttt1ap7aakyb4/LocalCache/Local/Arc/User Data",
  },
  aside: { name: "Aside", macos: "Aside", windows: "Aside/User Data", registry: ["Aside", "Chromium", CHROME_KEY] },
  comet: { name: "Comet", macos: "Comet", windows: "Perplexity/Comet/User Data" },
  tabbit: { name: "Tabbit", macos: "Tabbit Browser", windows: "Tabbit Browser/User Data" },
} satisfies Record<string, BrowserKind>;

const KINDS: Record<string, BrowserKind> = BROWSERS;

/** A browser on one machine. */
export interface Browser {
  id: string;
  name: string;
  /** Its user-data folder, where that is known. */
  folder?: string;
  /** Where it looks for hosts: `NativeMessagingHosts` folders, or on Windows such registry keys. */
  hosts: string[];
}

const HOSTS = "NativeMessagingHosts";

/** The browsers of the table that exist for this system, installed or not. */
export function knownBrowsers(machine: Machine): Browser[] {
  return Object.entries(KINDS).flatMap(([id, kind]) => {
    const { system } = machine;
    const own = kind[system];
    if (!own) return [];
    const folder = pathOn(machine, kind.roaming ? configHome(machine) : dataHome(machine), own);
    const chromes = kind.readsChromes?.includes(system)
      ? [pathOn(machine, dataHome(machine), BROWSERS.chrome[system])]
      : [];
    const hosts =
      system === "windows"
        ? (kind.registry ?? [CHROME_KEY]).map((key) => `HKCU\\Software\\${key}\\${HOSTS}`)
        : [folder, ...chromes].map((parent) => pathOn(machine, parent, HOSTS));
    return [{ id, name: kind.name, folder, hosts }];
  });
}

/** A fork that the user names by its user-data folder, or on Windows by its registry key. */
export function otherBrowser(machine: Machine, place: string): Browser {
  const parent = place.replace(/[\\/]*(NativeMessagingHosts[\\/]*)?$/i, "");
  const folder = machine.system === "windows" ? undefined : parent;
  return { id: parent, name: parent, folder, hosts: [pathOn(machine, parent, HOSTS)] };
}

/** Where Snap and Flatpak builds keep their data. Their sandbox keeps them from starting a host. */
export function confinedBrowsers(machine: Machine): { name: string; folder: string }[] {
  if (machine.system !== "linux") return [];
  const place = (name: string, path: string) => [{ name, folder: pathOn(machine, machine.home, path) }];
  return Object.values(KINDS).flatMap(({ name, linux, snap, flatpak }) => [
    ...(snap ? place(`${name} (Snap)`, snap) : []),
    ...(flatpak ? place(`${name} (Flatpak)`, `.var/app/${flatpak}/config/${linux}`) : []),
  ]);
}

/** The browsers that `jevtab launch` can start, in its order of choice. */
export const LAUNCHABLE = Object.entries(KINDS).flatMap(([id, { program }]) => (program ? [{ id, ...program }] : []));
