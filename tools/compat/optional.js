/** Features, by MDN's names, that a supported browser may lack. Each covers those under it. */

export const OPTIONAL = [
  // They are for a mouse, so only phones lack them.
  "api.Document.exitPointerLock",
  "api.Document.pointerLockElement",
  "api.Document.pointerlockchange_event",
  "api.Element.contextmenu_event",
  "api.Element.requestPointerLock",
  "api.Element.wheel_event",
  "api.MouseEvent.movementX",
  "api.MouseEvent.movementY",
  "css.properties.cursor",
  "css.properties.resize",

  // Only a desktop lacks it.
  "api.Element.touchstart_event",

  // They turn off a habit that only the browsers which know them have.
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.-webkit-touch-callout",
  "css.properties.forced-color-adjust",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autocorrect",

  // The code asks before it uses them.
  "api.Gamepad.vibrationActuator",
  "api.GamepadHapticActuator",
  "api.Navigator.share",
  "api.Navigator.wakeLock",
  "api.WakeLock",

  // Without them a page only looks plainer.
  "css.properties.align-content.safe", // At the top, rather than in the middle.
  "css.properties.font-family.ui-monospace",
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
  "css.properties.zoom", // The big screen shows a game at its usual size.
];
