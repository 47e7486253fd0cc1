import { render } from "preact";
import "./styles/index.css";
import { watchDirectory } from "./directory";
import { startLogin } from "./login";
import { App } from "./ui/app";

startLogin();
watchDirectory();
render(<App />, document.body);
