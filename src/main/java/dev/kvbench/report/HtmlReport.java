package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Versions;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** {@code index.html}: one file with its styles and scripts inside, so that it works offline. */
final class HtmlReport {
  static final String START = "<!doctype html>\n<html lang=\"en\" data-generator=\"kvbench\">";

  private HtmlReport() {}

  static String render(Report report) throws IOException {
    String echarts =
        "/META-INF/resources/webjars/echarts/" + Versions.of("echarts") + "/dist/echarts.min.js";
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render(
            "index.jte",
            Map.of(
                "report", report,
                "style", "<style>\n" + resource("report.css") + "</style>",
                "scripts",
                    script("<script>", echarts) + script("<script type=\"module\">", "charts.js")),
            html);
    return html.toString().stripLeading();
  }

  private static String script(String openingTag, String name) throws IOException {
    return openingTag + "\n" + resource(name) + "\n</script>\n";
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }
}
