package dev.kvbench.data;

import static org.assertj.core.api.Assertions.within;

import dev.kvbench.spec.ValueSizes;
import java.util.Arrays;
import java.util.List;

/** The size of each entry's value, where sizes vary. */
final class SizeTable {
  private final List<ValueSizes.Band> bands;

  /** Where each band starts, from 0 to 1; the last element is 1. */
  private final double[] starts;

  SizeTable(ValueSizes sizes) {
    bands = sizes.bands();
    starts = new double[bands.size() + 1];
    double total = (double) sizes.totalWeight();
    long weight = 0;
    for (int band = 0; band < bands.size(); band++) {
      weight += bands.get(band).weight();
      starts[band + 1] = weight / total;
    }
  }

  /**
   * Steps of the golden ratio scatter the sizes as a hash would, but give even a few entries the
   * right shares, so the data is as large as its mean says.
   */
  int sizeOf(long id) {
    double place = (((id + 1) * Mixer.GOLDEN_RATIO) >>> 11) * 0x1p-53;
    int found = Arrays.binarySearch(starts, place);
    int index = found >= 0 ? found : -found - 2;
    ValueSizes.Band band = bands.get(index);
    double within = (place - starts[index]) / (starts[index + 1] - starts[index]);
    return Math.min(band.to(), band.from() + (int) (within * (band.to() - band.from() + 1)));
  }
}
