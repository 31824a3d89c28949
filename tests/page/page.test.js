// One process, so that all tests share one browser.

import "./jvm.js";
import "./views.js";
