// esbuild gathers imported style sheets into one file beside the page's script.
declare module '*.css';
