<ul>
  <li><b>Same bytes for all.</b> One seeded generator makes the keys and incompressible values, and compression is off unless a study says otherwise. Random lookups use another shuffle than the load.</li>
  <li><b>Every figure is verified.</b> A timed read must yield the generator's count and checksum. Every byte is compared after each load and for each read, outside the timing. A mismatch fails the cell.</li>
  <li><b>Every read touches its value:</b> both ends, and a word in each 4 KB between. readFull, readCrc and readXxh64 read every byte.</li>
  <li><b>Reads see a store that was settled, closed and reopened,</b> so none is answered from a write buffer.</li>
  <li><b>Deferred work is counted.</b> Settling is flushing, waiting for background work, closing and syncing the files. It is part of a write's time and of the throughput of traffic that writes. Size is the blocks allocated after that.</li>
  <li><b>Rounds are the samples.</b> A figure is the geometric mean over rounds, with a 95% interval. Two rivals are compared by their ratio, paired by round: <i>equivalent</i> if its interval lies within 5% of equal, else <i>faster</i> if it excludes equal, else <i>inconclusive</i>. No correction is made for making many comparisons.</li>
  <li><b>An option's effect,</b> in a sentence, is averaged over the settings of the other options that its study varies. In a table of changes, all else is equal.</li>
  <li><b>Traffic</b> takes a fresh view of the store for each operation, and times each one into a histogram. Every answer is checked as it comes, and every byte of the store afterwards, so a stale value or a deleted key that comes back fails the cell.</li>
  <li><b>The true cost</b> is that of the whole process, with its compaction and garbage collection threads, from the first measured operation until the store has settled. Resident memory and open files include the JVM's own. A dash is a figure that does not apply, or that the platform cannot give.</li>
  <li><b>Not measured:</b> recovery after a power cut, and several writers at once.</li>
</ul>
