// The panel's styles.
import guiRules from 'lil-gui/dist/lil-gui.css';
import { NARROW } from './page';

// After a slow frame, lil-gui can leave a folder at the height that it opened to. The `!important` rule frees it.
const RULES = `
.isorelief-dock{position:fixed;top:0;right:15px;z-index:1001;max-height:100%;display:flex;flex-direction:column}
.isorelief-dock>.lil-gui{min-height:var(--title-height)}
@media(max-width:${NARROW}px){.isorelief-dock{right:0;max-height:42%}.isorelief-dock>.lil-gui.lil-closed{width:auto;align-self:end}}
.isorelief.lil-root{max-height:100%;max-width:100vw}
.isorelief .lil-gui:not(.lil-transition)>.lil-children{height:auto!important}
.isorelief .lil-title{flex:none;overflow:hidden}
.isorelief .lil-controller>.lil-name{max-width:45%;overflow:hidden;text-overflow:ellipsis}
.isorelief .isorelief-beside{margin:calc(-1*(var(--widget-height) + var(--spacing))) 0 var(--spacing) calc(45% + var(--widget-height));position:relative}
.isorelief-beside>.lil-name{display:none}
.isorelief output{display:block;padding:4px;line-height:1.4;tab-size:100px;white-space:pre-wrap;overflow-wrap:anywhere;-webkit-user-select:text;user-select:text}
.isorelief>output{color:#f99}
.isorelief output:empty{display:none}
.isorelief menu{display:flex;flex-wrap:wrap;max-height:154px;overflow:auto}
.isorelief menu button{width:20%;height:44px;padding:2px;background:var(--focus-color);border:1px solid var(--background-color)}
.isorelief menu [aria-pressed=true]{background:var(--number-color)}
.isorelief canvas{position:static;width:100%;height:100%;object-fit:scale-down}`;

/**
 * Styles a panel in this container, in a way that a strict Content Security Policy allows. Returns a function that
 * undoes that.
 */
export function addStyles(container: HTMLElement): () => void {
  const node = container.getRootNode();
  const root = node instanceof ShadowRoot ? node : document;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(guiRules + RULES);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    document.querySelector('.isorelief-dock:empty')?.remove();
  };
}
