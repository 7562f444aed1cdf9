package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Requirement;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.pages.CrashPage;
import dev.kvbench.report.pages.DiskPage;
import dev.kvbench.report.pages.Downloads;
import dev.kvbench.report.pages.MethodPage;
import dev.kvbench.report.pages.Projections;
import dev.kvbench.report.pages.RankingPage;
import dev.kvbench.report.pages.RunHeader;
import dev.kvbench.report.pages.StatusPage;
import dev.kvbench.report.pages.StoreComparison;
import dev.kvbench.report.pages.StorePage;
import dev.kvbench.report.pages.StoreTables;
import dev.kvbench.report.pages.StudyPages;
import dev.kvbench.report.pages.StudyPart;
import dev.kvbench.report.pages.UpgradePage;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Terms;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Question;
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
  static final String MORE_ANSWERS = "answers";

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
    List<View> views = new RunReport(results).views();
    return new Report(
        Report.TITLE,
        header.subtitle(),
        header.notice(),
        header.warnings(),
        results.stores().stream()
            .map(
                store ->
                    new Report.StoreName(
                        store.id(), store.label(), store.family(), store.bridged(), unmetBy(store)))
            .toList(),
        Terms.all(),
        views,
        Downloads.of(results, views));
  }

  private static List<Report.Unmet> unmetBy(StoreFacts store) {
    return Stream.of(Requirement.values())
        .flatMap(
            need ->
                need
                    .whyNot(store)
                    .map(why -> new Report.Unmet(need.toString(), need.title(), why))
                    .stream())
        .toList();
  }

  private List<View> views() {
    List<View> studies = studies();
    List<Page> crashes = CrashPage.of(cautions.recovery(), parts).stream().toList();
    boolean crashesLead =
        !crashes.isEmpty() && results.run().question() instanceof Question.Recovery;
    List<View> views =
        new ArrayList<>(crashesLead ? List.of(overview(crashes, studies)) : answers(studies));
    views.add(new View("crashes", "Crashes", crashesLead ? List.of() : crashes));
    views.addAll(studies);
    List<Block.Link> sizes =
        studies.stream()
            .filter(study -> results.study(study.name()).sizeOnly())
            .map(RunReport::linkTo)
            .toList();
    List<Page> disk =
        parts.stream().flatMap(part -> new DiskPage(part, cautions).page(sizes).stream()).toList();
    views.add(new View("disk", "Disk", disk));
    if (studies.size() > 1) {
      Block all = new Block.Links(studies.stream().map(RunReport::linkTo).toList());
      views.add(new View("studies", "Studies", List.of(new Page("What else was measured?", all))));
    }
    views.addAll(stores());
    views.add(View.inText(MethodPage.ID, "Method", List.of(new MethodPage(results).page())));
    return views.stream().filter(view -> !view.pages().isEmpty()).toList();
  }

  /** The overview, and then the answers that do not lead, which may be none. */
  private List<View> answers(List<View> studies) {
    Optional<Page> upgrade = UpgradePage.of(results, parts);
    String menu = results.run().versions().isEmpty() ? "More answers" : "Versions";
    if (leadsWithItsFirstPart()) {
      List<Page> rankings = rankings(part -> !part.comparesVersions());
      return List.of(
          overview(rankings.isEmpty() ? firstStudy() : rankings, studies),
          View.inText(MORE_ANSWERS, menu, upgrade.map(List::of).orElseGet(this::ownQuestions)));
    }
    // Where other engines take part, the question is which store to use, and not which version.
    boolean upgradeLeads =
        upgrade.isPresent()
            && (results.baseline().isPresent()
                || (results.isBenchmark()
                    && parts.stream()
                        .limit(results.parts().isEmpty() ? parts.size() : 1)
                        .noneMatch(StudyPart::comparesEngines)));
    List<Page> own = upgradeLeads ? List.of(upgrade.get()) : ownQuestions();
    // A run with a baseline has its own question, and no ranking.
    List<Page> rankings = rankings(part -> results.baseline().isEmpty());
    return List.of(
        overview(!own.isEmpty() ? own : rankings.isEmpty() ? firstStudy() : rankings, studies),
        new View("ranking", "Ranking", own.isEmpty() ? List.of() : rankings),
        View.inText(MORE_ANSWERS, menu, upgradeLeads ? List.of() : upgrade.stream().toList()));
  }

  private List<Page> rankings(Predicate<StudyPart> chosen) {
    return parts.stream()
        .filter(chosen.and(RankingPage::suits))
        .map(part -> new RankingPage(part, cautions.forChoosing()).page())
        .toList();
  }

  private View overview(List<Page> lead, List<View> studies) {
    List<Block.Link> links =
        studies.stream()
            .map(
                study ->
                    new Block.Link(
                        results.isBenchmark() ? study.pages().get(0).question() : study.name(),
                        "",
                        View.linkTo(study.id(), 0)))
            .toList();
    List<Block> more =
        studies.size() < 2
            ? List.of()
            : List.of(
                new Block.Heading(results.isBenchmark() ? "More questions" : "The studies"),
                new Block.Links(links));
    return View.inText("overview", "Answer", lead.stream().map(page -> page.with(more)).toList());
  }

  /** The parts of a merged run may ask different questions, and then the first one leads. */
  private boolean leadsWithItsFirstPart() {
    return !results.parts().isEmpty()
        && results.run().question() instanceof Question.Rank
        && parts.stream()
            .limit(1)
            .anyMatch(
                first -> first.measured() && !first.isOwnQuestion() && !first.comparesVersions());
  }

  private List<View> studies() {
    // A run with a baseline has one question, and its own table has the figures.
    boolean inText = results.baseline().isEmpty() || !results.isBenchmark();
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
    List<StoreComparison> comparisons =
        results.isBenchmark() ? StoreComparison.in(parts, cautions) : List.of();
    List<View> views = new ArrayList<>();
    views.add(
        new View(
            "stores", "Stores", List.of(new Page("Which stores were measured?", facts.list()))));
    results
        .stores()
        .forEach(
            store ->
                views.add(new StorePage(store, comparisons, facts, cautions.recovery()).view()));
    if (!comparisons.isEmpty()) {
      Block pairs =
          new Block.SideBySide(
              comparisons.stream().map(StoreComparison::matrix).toList(),
              facts.toWeigh(cautions.recovery()));
      Page page = new Page("Which of two stores is better?", pairs);
      views.add(new View("side-by-side", "Side by side", List.of(page)));
    }
    return views;
  }

  /**
   * Whether the stores work or, in a benchmark, what the user asked of their own traffic or
   * capacity.
   */
  private List<Page> ownQuestions() {
    if (!results.isBenchmark() || parts.stream().noneMatch(StudyPart::measured)) {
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
        .map(part -> leadOf(part, oneStudy ? "" : part.study().name() + ", "))
        .toList();
  }

  private Page leadOf(StudyPart part, String prefix) {
    Page page = pageOf(part);
    List<Block> chart = page.findings().limit(1).<Block>map(Block.Findings::new).toList();
    return new Page(prefix + page.part(), page.question(), page.answers(), page.caveats(), chart)
        .with(List.of(Block.Links.to("All charts and tables", part.link())))
        .with(page.terminal().map(List::<Block>of).orElse(List.of()));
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
