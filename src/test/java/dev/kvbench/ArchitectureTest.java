package dev.kvbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.math.Quantiles;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.kvbench.answer.Analyses;
import dev.kvbench.question.Analysis;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.GateRule;
import dev.kvbench.stats.Paired;
import dev.kvbench.stats.Rounds;
import dev.kvbench.stats.Unpaired;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location ->
                  !location.matches(Pattern.compile(".*/(jmh_generated|launcher|contract)/.*")))
          .importPackages("dev.kvbench");

  /** The packages that any adapter may use. Every other that it imports is its store's library. */
  private static final String SHARED =
      "|(dev.kvbench|javax?|jnr|org.agrona|org.jspecify|com.google|org.apache.commons)\\b.*";

  private static final String ENGINE = "engine protocol data probe result spec store text";

  private static final String ANALYSIS = "comparison result spec stats text";
  private static final String REPORT =
      "answer question question.* diagnosis compare export report.view " + ANALYSIS;
  private static final String RUN = "run.process plan protocol study probe result spec stats text";

  /** Every package but the migrations may also use model. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("model", ""),
          Map.entry("text", ""),
          Map.entry("stats", ""),
          Map.entry("result.v1", ""),
          Map.entry("result.v2", ""),
          Map.entry("store", "text"),
          Map.entry("stores", "store text"),
          Map.entry("spec", "text"),
          Map.entry("data", "spec"),
          Map.entry("library", "spec text"),
          Map.entry("study", "spec stats text"),
          Map.entry("result", "result.v1 result.v2 spec stats text"),
          Map.entry("probe", "result spec text"),
          Map.entry("trace", "data probe spec text"),
          Map.entry("rows", "data probe spec store text"),
          Map.entry("powercut", "probe"),
          Map.entry("protocol", "result spec"),
          Map.entry("engine.spread", "store"),
          Map.entry("engine", "engine.spread protocol probe result spec store text"),
          Map.entry("engine.bulk", ENGINE),
          Map.entry("engine.traffic", "engine.bulk engine.spread trace " + ENGINE),
          Map.entry("engine.recovery", "engine.bulk powercut " + ENGINE),
          Map.entry("jmh", "engine.bulk " + ENGINE),
          Map.entry("worker", "jmh engine.bulk engine.traffic engine.recovery " + ENGINE),
          Map.entry("comparison", "result spec stats text"),
          Map.entry("question", ANALYSIS),
          Map.entry("question.*", "question " + ANALYSIS),
          Map.entry("answer", "diagnosis question question.* " + ANALYSIS),
          Map.entry("diagnosis", "question.* " + ANALYSIS),
          Map.entry("export", "question.* " + ANALYSIS),
          Map.entry("plan", "answer question question.* study " + ANALYSIS),
          Map.entry("run.process", "protocol probe result spec text"),
          Map.entry("run.data", "trace rows " + RUN),
          Map.entry("run.estimate", "run.data " + RUN),
          Map.entry("run", "run.data run.estimate diagnosis question.* " + RUN),
          Map.entry("run.tune", "run run.data run.estimate question.* " + RUN),
          Map.entry("imports", "export result spec stats text"),
          Map.entry("compare", "imports question question.* " + ANALYSIS),
          Map.entry("report.view", "stats"),
          Map.entry("report.render", "report.view text"),
          Map.entry(
              "report.words",
              "report.view compare imports diagnosis question question.* " + ANALYSIS),
          Map.entry("report.pages", "report.words " + REPORT),
          Map.entry("report", "report.words report.pages report.render imports " + REPORT),
          Map.entry(
              "cli",
              "report report.view report.render answer question question.* compare imports run run.tune worker jmh library rows store "
                  + RUN));

  @Test
  void packagesUseOnlyWhatTheyMay() {
    classes().should().resideInAnyPackage(patterns(MAY_USE.keySet())).check(CODE);
    MAY_USE.forEach(
        (name, allowed) -> {
          Set<String> others = new HashSet<>(MAY_USE.keySet());
          others.removeAll(
              Set.copyOf(
                  Splitter.on(' ')
                      .splitToList(
                          name + " " + allowed + (name.startsWith("result.v") ? "" : " model"))));
          noClasses()
              .that()
              .resideInAnyPackage(patterns(Set.of(name)))
              .should()
              .dependOnClassesThat()
              .resideInAnyPackage(patterns(others))
              .check(CODE);
        });
    slices().matching("dev.kvbench.stores.(*)..").should().notDependOnEachOther().check(CODE);
  }

  @Test
  void onlyItsAdapterImportsALibrary() {
    SetMultimap<String, String> users = HashMultimap.create();
    CODE.forEach(
        type ->
            type.getDirectDependenciesFromSelf()
                .forEach(
                    use ->
                        users.put(
                            use.getTargetClass().getBaseComponentType().getPackageName(),
                            type.getPackageName())));
    Map<String, Collection<String>> libraries =
        Maps.filterEntries(
            users.asMap(),
            used ->
                !used.getKey().matches(SHARED)
                    && used.getValue().stream()
                        .anyMatch(user -> user.startsWith("dev.kvbench.stores")));

    assertThat(libraries)
        .containsKeys("org.rocksdb", "org.lmdbjava", "com.sleepycat.je")
        .allSatisfy(
            (library, packages) ->
                // leveldbjni implements the interfaces of the Java port.
                assertThat(packages)
                    .as(library)
                    .hasSize(library.equals("org.iq80.leveldb") ? 2 : 1));
  }

  @Test
  void onlyItsOwnPackageAsksWhichKindAWorkloadIs() {
    assertThat(
            CODE.stream()
                .filter(type -> !type.getPackageName().equals(Workload.class.getPackageName()))
                .flatMap(type -> type.getInstanceofChecks().stream()))
        .isNotEmpty()
        .noneMatch(check -> check.getRawType().isAssignableTo(Workload.class));
  }

  @Test
  void plansAndAnalysesDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.kvbench.plan",
            "dev.kvbench.question..",
            "dev.kvbench.comparison",
            "dev.kvbench.diagnosis",
            "dev.kvbench.stats")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, File.class, PrintStream.class, ResultsFile.class, System.class)
        .check(CODE);
  }

  @Test
  void theReportEstimatesNoChangeAndAppliesNoThreshold() {
    noClasses()
        .that()
        .resideInAPackage("dev.kvbench.report..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Paired.class, Unpaired.class, GateRule.class, Quantiles.class)
        .orShould()
        .callMethod(Rounds.class, "outliers")
        .check(CODE);
  }

  @Test
  void eachKindOfQuestionHasOneAnalysisInAPackageOfItsOwn() {
    List<JavaClass> analyses =
        CODE.stream()
            .filter(type -> type.isAssignableTo(Analysis.class) && !type.isInterface())
            .toList();

    assertThat(analyses)
        .extracting(JavaClass::getPackageName)
        .hasSameSizeAs(Question.class.getPermittedSubclasses())
        .doesNotHaveDuplicates();
    assertThat(analyses)
        .allMatch(
            type ->
                type.getConstructorCallsToSelf().stream()
                    .anyMatch(call -> call.getOriginOwner().isEquivalentTo(Analyses.class)));
  }

  @Test
  void theManualNamesEveryPackageAndOnlyClassesThatExist() throws IOException {
    String page = Files.readString(Path.of("docs/architecture.md"));

    assertThat(MAY_USE.keySet())
        .allMatch(
            name ->
                page.contains("`" + name + "`")
                    || page.contains("`" + name.replaceFirst("\\.\\w+$", "") + ".*`")
                    || page.contains("`" + name + ".*`"));
    assertThat(Pattern.compile("`((?:[a-z]+/)+[A-Z]\\w+)").matcher(page).results())
        .isNotEmpty()
        .allMatch(name -> CODE.contain("dev.kvbench." + name.group(1).replace('/', '.')));
  }

  @Test
  void onlyTheContractTestsUseTheTestLibrariesInTheJar() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.junit..", "org.assertj..")
        .check(CODE);
  }

  @Test
  void noStaticFieldChanges() {
    fields().that().areStatic().should().beFinal().check(CODE);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(CODE).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }

  private static String[] patterns(Set<String> names) {
    return names.stream()
        .map(name -> "dev.kvbench." + name + (name.equals("stores") ? ".." : ""))
        .toArray(String[]::new);
  }
}
