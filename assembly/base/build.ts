/** True in the build that draws effects. The compiler leaves whatever it guards out of the core's build. */
export const WITH_EFFECTS = isDefined(ISORELIEF_EFFECTS);
