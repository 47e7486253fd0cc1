export { Prediction } from "./net/prediction";
