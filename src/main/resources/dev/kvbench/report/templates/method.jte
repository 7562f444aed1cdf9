<ul>
  <li><b>Same bytes for all.</b> One seeded generator makes the keys and incompressible values, and compression is off. Random lookups use another shuffle than the load.</li>
  <li><b>Every figure is verified.</b> A timed read must yield the generator's count and checksum. Every byte is compared after each load and after each read's timing. A mismatch fails the cell.</li>
  <li><b>Every read touches its value:</b> both ends, and a word in each 4 KB between.</li>
  <li><b>Reads see a store that was settled, closed and reopened,</b> so none is answered from a write buffer.</li>
  <li><b>Deferred work is counted.</b> Settling is flushing, waiting for background work, closing and syncing the files. Size is the blocks allocated after that.</li>
  <li><b>Rounds are the samples.</b> A figure is the geometric mean over rounds, with a 95% interval. Two stores are compared by their ratio, paired by round.</li>
</ul>
