package dev.kvbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location -> !location.contains("jmh_generated") && !location.contains("/launcher/"))
          .importPackages("dev.kvbench");

  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          Map.entry("model", ""),
          Map.entry("store", "model"),
          Map.entry("stores", "store model"),
          Map.entry("data", "model"),
          Map.entry("probe", "model"),
          Map.entry("workload", "store data probe model"),
          Map.entry("jmh", "workload store data probe model"),
          Map.entry("input", "model"),
          Map.entry("trace", "input probe model"),
          Map.entry("traffic", "workload trace store data probe model"),
          Map.entry("recovery", "workload store data probe model"),
          Map.entry("worker", "jmh traffic recovery workload store data probe model"),
          Map.entry("study", "input model"),
          Map.entry("result", "model"),
          Map.entry("run", "study trace result probe model"),
          Map.entry("imports", "input result model"),
          Map.entry("compare", "imports result model"),
          Map.entry("report", "compare imports result model"),
          Map.entry(
              "cli",
              "report compare imports run result study worker jmh workload store data probe model"));

  @Test
  void packagesUseOnlyWhatTheyMay() {
    classes().should().resideInAnyPackage(patterns(MAY_USE.keySet())).check(CODE);
    MAY_USE.forEach(
        (name, allowed) -> {
          Set<String> others = new HashSet<>(MAY_USE.keySet());
          others.removeAll(Set.copyOf(Splitter.on(' ').splitToList(name + " " + allowed)));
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

  @ParameterizedTest
  @CsvSource({
    "org.lmdbjava, lmdb.lmdbjava",
    "org.fusesource.lmdbjni, lmdb.lmdbjni",
    "org.lwjgl, lmdb.lwjgl",
    "org.fusesource.leveldbjni, leveldb",
    "org.iq80, leveldb",
    "org.rocksdb, rocksdb",
    "org.mapdb, mapdb",
    "org.sqlite, sqlite",
    "org.h2, mvstore",
    "jetbrains.exodus, xodus",
    "net.openhft.chronicle, chronicle"
  })
  void onlyItsAdapterImportsALibrary(String library, String adapter) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.kvbench.stores." + adapter)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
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
    return names.stream().map(name -> "dev.kvbench." + name + "..").toArray(String[]::new);
  }
}
