/** False only in dist/isorelief.js. The build replaces it, and leaves out of that script whatever it guards. */
declare const FULL_BUILD: boolean;
