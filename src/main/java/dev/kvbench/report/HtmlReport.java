package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.model.Json;
import dev.kvbench.model.Resources;
import dev.kvbench.model.Versions;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsCsv;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code index.html}: one file with its styles, scripts and data inside, so it works offline. */
final class HtmlReport {
  static final String START = "<!doctype html>\n<html lang=\"en\" data-generator=\"kvbench\">";

  private static final List<String> MODULES =
      List.of("view", "scoreboard", "charts", "chart-option", "page");

  private HtmlReport() {}

  static String render(Report report) throws IOException {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render(
            "index.jte",
            Map.of(
                "report",
                report,
                "csvBase64",
                base64(ResultsCsv.render(report.results())),
                "style",
                "<style>\n" + resource("report.css") + "</style>",
                "scripts",
                scripts(report.results())),
            html);
    return html.toString().stripLeading();
  }

  /** An import map of data URLs lets the modules import each other with no file and no bundler. */
  private static String scripts(Results results) {
    Map<String, String> imports = new TreeMap<>();
    for (String module : MODULES) {
      imports.put(
          module, "data:text/javascript;base64," + base64(resource("scripts/" + module + ".js")));
    }
    String echarts =
        "/META-INF/resources/webjars/echarts/" + Versions.of("echarts") + "/dist/echarts.min.js";
    // With every < escaped, no text in the results can end their element.
    return script(
            " type=\"application/json\" id=\"results\"", Json.line(results).replace("<", "\\u003c"))
        + script("", resource(echarts))
        + script(" type=\"importmap\"", Json.line(Map.of("imports", imports)))
        + script(" type=\"module\"", "import \"page\";");
  }

  private static String script(String attributes, String content) {
    return "<script" + attributes + ">" + content + "\n</script>\n";
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String resource(String name) {
    return Resources.text(HtmlReport.class, name);
  }
}
