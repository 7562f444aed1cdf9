package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.View;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.stats.Groups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses the views of a run's report, and the question that leads it. */
public final class RunReport {
  private final Results results;
  private final Cautions cautions;
  private final List<StudyPart> parts;

  /** By identity, since the hash of a part would cover the whole run. */
  private final IdentityHashMap<StudyPart, Page> pages = new IdentityHashMap<>();

  private RunReport(Results results) {
    this.results = results;
    this.cautions = Cautions.of(results);
    this.parts = StudyPart.of(results);
    for (StudyPart part : parts) {
      pages.put(part, new StudyPages(part, cautions).page());
    }
  }

  public static Report of(Results results) throws IOException {
    RunHeader header = new RunHeader(results);
    return new Report(
        Report.TITLE,
        header.subtitle(),
        header.notice(),
        header.warnings(),
        results.stores().stream()
            .map(
                store ->
                    new Report.StoreName(
                        store.id(), store.label(), store.family(), store.bridged()))
            .toList(),
        Terms.all(),
        new RunReport(results).views(),
        Downloads.of(results));
  }

  private List<View> views() {
    List<View> studies = studies();
    boolean rankingLeads = startsWithARanking();
    // A run with a baseline has its own question, and no ranking.
    List<Page> ranking =
        parts.stream()
            .filter(part -> results.run().baseline() == null && RankingPage.ranks(part))
            .filter(part -> !rankingLeads || !part.comparesVersions())
            .map(part -> new RankingPage(part, cautions.forChoosing()).page())
            .toList();
    List<Page> own = ownQuestions();
    List<Page> lead =
        !own.isEmpty() && !rankingLeads ? own : !ranking.isEmpty() ? ranking : firstStudy();
    Block links =
        new Block.Links(
            studies.stream()
                .map(
                    study ->
                        new Block.Link(
                            study.pages().get(0).question(), "", View.linkTo(study.id(), 0)))
                .toList());
    List<View> views = new ArrayList<>();
    views.add(
        new View(
            "overview",
            "",
            "Answer",
            true,
            lead.stream()
                .map(
                    page ->
                        studies.size() < 2
                            ? page
                            : page.with(List.of(new Block.Heading("More questions"), links)))
                .toList()));
    if (!own.isEmpty() && !ranking.isEmpty()) {
      String menu = results.run().versions().isEmpty() ? "More answers" : "Versions";
      views.add(
          rankingLeads
              ? new View("answers", "", menu, true, own)
              : new View("ranking", "Ranking", ranking));
    }
    views.addAll(studies);
    List<Block.Link> sizes =
        studies.stream()
            .filter(study -> results.study(study.name()).sizeOnly())
            .map(RunReport::linkTo)
            .toList();
    List<Page> disk =
        parts.stream().flatMap(part -> new DiskPage(part, cautions).page(sizes).stream()).toList();
    if (!disk.isEmpty()) {
      views.add(new View("disk", "Disk", disk));
    }
    if (studies.size() > 1) {
      views.add(
          new View(
              "studies",
              "Studies",
              List.of(
                  new Page(
                      "",
                      "What else was measured?",
                      List.of(
                          new Block.Links(studies.stream().map(RunReport::linkTo).toList()))))));
    }
    views.addAll(stores());
    views.add(new View(MethodPage.ID, "", "Method", true, List.of(new MethodPage(results).page())));
    return views;
  }

  /** The parts of a merged run may ask different questions, and then the first one leads. */
  private boolean startsWithARanking() {
    return !results.parts().isEmpty()
        && results.run().baseline() == null
        && parts.stream()
            .limit(1)
            .anyMatch(
                first ->
                    RankingPage.ranks(first)
                        && !first.isOwnQuestion()
                        && !first.comparesVersions());
  }

  private List<View> studies() {
    // A run with a baseline has one question, and its own table has the figures.
    boolean inText = results.run().baseline() == null || !results.ranks();
    List<View> views = new ArrayList<>();
    for (List<StudyPart> own : Groups.of(parts, part -> part.study().name())) {
      StudyPart first = own.get(0);
      views.add(
          new View(
              first.viewId(),
              first.study().name(),
              views.isEmpty() ? "Charts" : "",
              inText,
              own.stream().map(this::pageOf).toList()));
    }
    return views;
  }

  private List<View> stores() {
    StoreTables facts = new StoreTables(results);
    List<StoreComparison> comparisons = results.ranks() ? StoreComparison.in(parts) : List.of();
    List<View> views =
        new ArrayList<>(
            List.of(
                new View(
                    "stores",
                    "Stores",
                    List.of(new Page("", "Which stores were measured?", List.of(facts.list()))))));
    results
        .stores()
        .forEach(
            store ->
                views.add(new StorePage(store, comparisons, facts, cautions.recovery()).view()));
    if (!comparisons.isEmpty()) {
      views.add(
          new View(
              "side-by-side",
              "Side by side",
              List.of(
                  new Page(
                      "",
                      "Which of two stores is better?",
                      List.of(
                          new Block.SideBySide(
                              comparisons.stream().map(StoreComparison::matrix).toList()))))));
    }
    return views;
  }

  /**
   * What the user asked for with flags: a gate, tuning, versions, their own traffic, or capacity.
   */
  private List<Page> ownQuestions() {
    Optional<Page> upgrade = UpgradePage.of(results, parts);
    if (upgrade.isPresent()) {
      return List.of(upgrade.get());
    }
    if (!results.ranks() || parts.stream().noneMatch(StudyPart::measured)) {
      return List.of(new StatusPage(results).page(parts));
    }
    return Stream.concat(
            Projections.pages(results).stream(), leads(StudyPart::isOwnQuestion).stream())
        .toList();
  }

  private List<Page> firstStudy() {
    StudyFacts first = parts.stream().filter(StudyPart::measured).findFirst().orElseThrow().study();
    return leads(part -> part.study().equals(first));
  }

  /** The answers of some parts, each with its first chart and a link to the rest. */
  private List<Page> leads(Predicate<StudyPart> chosen) {
    List<StudyPart> leading = parts.stream().filter(chosen).toList();
    boolean oneStudy = Groups.of(leading, StudyPart::study).size() == 1;
    return leading.stream()
        .map(
            part -> {
              Page page = pageOf(part);
              Stream<Block> chart = page.findings().limit(1).map(Block.Findings::new);
              return new Page(
                  (oneStudy ? "" : part.study().name() + ", ") + page.part(),
                  page.question(),
                  page.answers(),
                  page.caveats(),
                  Stream.concat(
                          chart,
                          Stream.of(
                              new Block.Links(
                                  List.of(
                                      new Block.Link("All charts and tables", "", part.link())))))
                      .toList());
            })
        .toList();
  }

  private Page pageOf(StudyPart part) {
    return requireNonNull(pages.get(part));
  }

  private static Block.Link linkTo(View study) {
    Page first = study.pages().get(0);
    return new Block.Link(
        first.question() + " (" + study.name() + ")",
        first.answers().stream().findFirst().map(Claim::withCaution).orElse(""),
        View.linkTo(study.id(), 0));
  }
}
