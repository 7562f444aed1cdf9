package dev.kvbench.report.view;

import java.util.List;

/**
 * A chart, with what it allows us to say.
 *
 * @param store the id of the one store that it is about; else empty
 */
public record Finding(
    String title, String description, String store, Chart chart, List<Claim> claims) {
  public Finding(String title, String description, Chart chart, Claim... claims) {
    this(title, description, "", chart, List.of(claims));
  }
}
