import { Route, Switch } from "wouter-preact";
import { CorrectionPage } from "./detail.tsx";
import { CorrectionList } from "./list.tsx";

export function Corrections() {
  return (
    <Switch>
      <Route path="/corrections/:id">{({ id }) => <CorrectionPage id={id} />}</Route>
      <Route component={CorrectionList} />
    </Switch>
  );
}
