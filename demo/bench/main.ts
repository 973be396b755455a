// The rest of this page is the benchmark itself, which the build copies from test/bench/page/.
import { addMenu } from '../shared/page';

addMenu('Benchmark');
