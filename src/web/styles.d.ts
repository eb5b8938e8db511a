// esbuild gathers these into main.css.
declare module "*.css";
declare module "codemirror/mode/toml/toml";
