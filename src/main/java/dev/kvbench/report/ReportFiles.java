package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kvbench.answer.AnswerJson;
import dev.kvbench.answer.ComparisonJson;
import dev.kvbench.export.RatiosCsv;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.StoreBenchmarks;
import dev.kvbench.model.BadInputException;
import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.report.pages.Downloads;
import dev.kvbench.report.render.HtmlReport;
import dev.kvbench.report.render.MarkdownReport;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Report;
import dev.kvbench.result.AtomicFile;
import dev.kvbench.result.Profiles;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes reports. One may replace an earlier one of its kind, but nothing else. */
public final class ReportFiles {
  private static final String HTML = "index.html";
  private static final String MARKDOWN = "report.md";

  private static final String REMEDY = "give --out another folder";

  private static final String NOT_OURS = "was not written by kvbench";

  private ReportFiles() {}

  /** The files that follow from a run's results. Returns the path of the HTML report. */
  public static Path write(Results results, Path folder) throws IOException {
    return write(results, RunReport.of(results), folder);
  }

  public static Path write(Results results, Report report, Path folder) throws IOException {
    return write(results, folder, report, folder);
  }

  /** A comparison of runs, which has no CSV. */
  public static Path write(Report report, GateAnswer answer, Path out) {
    return into(
        out,
        report.title(),
        null,
        () -> {
          writeGate(answer, report, out);
          writeAnswer(AnswerJson.of(answer, textOf(report)), out);
          return write(report, out);
        });
  }

  /** Reports one saved run, or any number of JMH's files. */
  public static Path report(List<Path> sources, StoreBenchmarks known, Path out) {
    if (sources.stream().anyMatch(ResultsFile::isRun)) {
      if (sources.size() > 1) {
        throw new BadInputException(
            "report takes one run, or JMH files only; for several runs, use merge or compare");
      }
      return rewrite(sources.get(0), out);
    }
    List<JmhFile> files = JmhFile.readAll(sources, known);
    return into(out, Report.TITLE, null, () -> write(ImportReport.of(files), out));
  }

  public static Path rewrite(Path run, Path out) {
    Results results = ResultsFile.read(run);
    return into(
        out,
        Report.TITLE,
        ResultsFile.fileOf(run),
        () -> {
          Profiles.copy(results, ResultsFile.fileOf(run), out);
          return write(
              results,
              run.equals(ResultsFile.fileOf(run)) ? run.resolveSibling(".") : run,
              RunReport.of(results),
              out);
        });
  }

  /** Refuses a folder where a report would replace a file that kvbench did not write. */
  public static void mustBeReplaceable(Path out) {
    mustBeReplaceable(out, Report.TITLE);
  }

  private interface Writing {
    Path write() throws IOException;
  }

  /** {@code ownRun} is the one {@code results.json} that may be in the folder. */
  private static Path into(Path out, String title, @Nullable Path ownRun, Writing writing) {
    try {
      Path run = out.resolve(ResultsFile.NAME);
      if (Files.exists(run)
          && ResultsFile.isRun(run)
          && (ownRun == null || !Files.isSameFile(ownRun, run))) {
        throw new BadInputException(
            out + " holds " + (ownRun == null ? "a" : "another") + " run; " + REMEDY);
      }
      mustBeReplaceable(out, title);
      Files.createDirectories(out);
      return writing.write();
    } catch (IOException e) {
      throw new BadInputException("cannot write to --out " + out, e, REMEDY);
    }
  }

  /** {@code run} is the folder that the results are saved in. */
  private static Path write(Results results, Path run, Report report, Path out) throws IOException {
    Optional<GateAnswer> gate = GateAnalysis.answerIn(results);
    if (gate.isPresent()) {
      writeGate(gate.get(), report, out);
    }
    writeAnswer(AnswerJson.of(results, run, textOf(report)), out);
    return write(report, out);
  }

  private static void writeGate(GateAnswer answer, Report report, Path folder) throws IOException {
    mustStartWith(folder.resolve(ComparisonJson.NAME), ComparisonJson.START, NOT_OURS);
    AtomicFile.write(
        folder.resolve(ComparisonJson.NAME),
        Json.pretty(
            ComparisonJson.of(
                answer, report.answers().stream().map(Claim::text).collect(joining(" ")))));
  }

  private static void writeAnswer(AnswerJson answer, Path folder) throws IOException {
    AtomicFile.write(folder.resolve(AnswerJson.NAME), Json.pretty(answer));
  }

  private static String textOf(Report report) {
    return report.answers().stream().map(Claim::withCaution).collect(joining("\n"));
  }

  private static Path write(Report report, Path folder) throws IOException {
    for (Report.Download file : report.downloads()) {
      if (Set.of(Downloads.RESULTS, Downloads.RATIOS).contains(file.name())) {
        AtomicFile.write(folder.resolve(file.name()), file.content());
      }
    }
    AtomicFile.write(folder.resolve(MARKDOWN), MarkdownReport.render(report));
    AtomicFile.write(folder.resolve(HTML), HtmlReport.render(report));
    return folder.resolve(HTML).toAbsolutePath().normalize();
  }

  private static void mustBeReplaceable(Path out, String title) {
    mustStartWith(out.resolve(HTML), HtmlReport.START, NOT_OURS);
    mustStartWith(out.resolve(MARKDOWN), "# kvbench ", NOT_OURS);
    mustStartWith(out.resolve(MARKDOWN), MarkdownReport.startOf(title), "is no " + title);

    mustStartWith(out.resolve(AnswerJson.NAME), AnswerJson.START, NOT_OURS);
    if (title.equals(Report.TITLE)) {
      mustStartWith(out.resolve(Downloads.RESULTS), ResultsCsv.HEADER, NOT_OURS);
      mustStartWith(out.resolve(Downloads.RATIOS), RatiosCsv.HEADER, NOT_OURS);
    }
  }

  private static void mustStartWith(Path file, String start, String otherwise) {
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (!new String(in.readNBytes(start.length()), UTF_8).equals(start)) {
          throw new BadInputException(file + " " + otherwise + "; move it, or " + REMEDY);
        }
      } catch (IOException e) {
        throw new BadInputException("cannot read " + file, e, REMEDY);
      }
    }
  }
}
