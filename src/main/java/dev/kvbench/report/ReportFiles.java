package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.model.BadInputException;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsCsv;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the three files that follow from {@code results.json} alone. */
public final class ReportFiles {
  private static final String HTML = "index.html";
  private static final String MARKDOWN = "report.md";
  private static final String CSV = "results.csv";
  private static final String REMEDY = "give --out another folder";

  private ReportFiles() {}

  /** Returns the path of the HTML report. */
  public static Path write(Results results, Path folder) throws IOException {
    Report report = new Report(results);
    WholeFile.write(folder.resolve(CSV), ResultsCsv.render(results));
    WholeFile.write(folder.resolve(MARKDOWN), MarkdownReport.render(report));
    WholeFile.write(folder.resolve(HTML), HtmlReport.render(report));
    return folder.resolve(HTML).toAbsolutePath().normalize();
  }

  /** Reports a saved run. It replaces an earlier report, but nothing that kvbench did not write. */
  public static Path rewrite(Path runFolder, Path out) {
    Results results = ResultsFile.read(runFolder);
    try {
      if (Files.exists(out.resolve(ResultsFile.NAME)) && !Files.isSameFile(runFolder, out)) {
        throw new BadInputException(out + " holds another run; " + REMEDY);
      }
      mustBeReplaceable(out);
      return write(results, Files.createDirectories(out));
    } catch (IOException e) {
      throw new BadInputException("cannot write to --out " + out, e, REMEDY);
    }
  }

  /** Refuses a folder where a report would replace a file that kvbench did not write. */
  public static void mustBeReplaceable(Path out) {
    mustBeOurs(out.resolve(HTML), HtmlReport.START);
    mustBeOurs(out.resolve(MARKDOWN), MarkdownReport.START);
    mustBeOurs(out.resolve(CSV), ResultsCsv.HEADER);
  }

  private static void mustBeOurs(Path file, String start) {
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (!new String(in.readNBytes(start.length()), UTF_8).equals(start)) {
          throw new BadInputException(file + " was not written by kvbench; move it, or " + REMEDY);
        }
      } catch (IOException e) {
        throw new BadInputException("cannot read " + file, e, REMEDY);
      }
    }
  }
}
