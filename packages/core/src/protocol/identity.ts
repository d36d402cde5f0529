/** Follows from the `key` in the extension's manifest. */
export const EXTENSION_ID = "fdnipoglpnkobnjlljmadjcadljiadel";

/** The native-messaging name of the host. Browsers reject a hyphen in it. */
export const HOST_NAME = "com.jevtab.host";
