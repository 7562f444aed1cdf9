package dev.kvbench.imports;

import com.google.common.collect.Maps;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Imported results in the columns of {@code results.csv}. */
public final class ImportedCsv {
  /** More than JMH's own CSV keeps, and few enough to hide the error of converting a unit. */
  private static final MathContext DIGITS = new MathContext(13);

  private ImportedCsv() {}

  public static String render(List<JmhFile> files) throws IOException {
    List<Stream<String>> rows = new ArrayList<>();
    for (JmhFile file : files) {
      boolean severalModes = file.scores().stream().map(Score::mode).distinct().count() > 1;
      for (Score score : file.scores()) {
        Map<String, String> options = new TreeMap<>(score.options());
        if (severalModes) {
          options.put(options.containsKey("mode") ? "jmhMode" : "mode", score.mode());
        }
        List<Object> identity = identity(file, score, OptionsText.of(options));
        if (!score.ok()) {
          rows.add(ResultsCsv.row(identity, new Outcome.Failed("").status(), "", "", "", "", ""));
          continue;
        }
        rows.add(
            row(
                identity,
                score.pass().isPresent() ? Metric.TIME.toString() : "score",
                score.primary()));
        Maps.filterValues(score.secondary(), Reading::known)
            .forEach((label, reading) -> rows.add(row(identity, label, reading)));
      }
    }
    return ResultsCsv.render(ResultsCsv.HEADER, rows);
  }

  private static List<Object> identity(JmhFile file, Score score, String options) {
    return score
        .pass()
        .map(
            pass ->
                List.<Object>of(
                    file.name(),
                    pass.store(),
                    pass.operation(),
                    pass.entries(),
                    pass.keys(),
                    pass.valueSize(),
                    pass.order(),
                    score.threads(),
                    options))
        .orElse(
            List.of(file.name(), "", score.benchmark(), "", "", "", "", score.threads(), options));
  }

  private static Stream<String> row(List<Object> identity, String metric, Reading reading) {
    return ResultsCsv.row(
        identity,
        "ok",
        ResultsCsv.text(metric),
        number(reading.value()),
        reading.interval().map(range -> number(range.low())).orElse(""),
        reading.interval().map(range -> number(range.high())).orElse(""),
        ResultsCsv.text(reading.unit()));
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? Counts.plain(BigDecimal.valueOf(value).round(DIGITS).doubleValue())
        : "";
  }
}
