// The script of every page.
import { showProgress } from "./progress/page.js";
import { enlivenChecks } from "./quiz/checks.js";
import { enlivenCells } from "./cells.js";
import { enlivenExplorers } from "./explorers.js";
import { offerOfflineCopy } from "./offline.js";
import { enlivenProblems } from "./problems/index.js";
import { enhanceReading } from "./reading/index.js";

enlivenCells();
enlivenChecks();
showProgress();
enlivenExplorers();
const problemsShown = enlivenProblems();
offerOfflineCopy();
enhanceReading(problemsShown);
