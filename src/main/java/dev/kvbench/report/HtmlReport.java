package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import dev.kvbench.model.Resources;
import dev.kvbench.model.Versions;
import dev.kvbench.result.ResultsCsv;
import dev.kvbench.text.Json;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;

/** {@code index.html}: one file with its styles, scripts and data inside, so it works offline. */
final class HtmlReport {
  static final String START = "<!doctype html>\n<html lang=\"en\" data-generator=\"kvbench\">";

  private static final List<String> MODULES =
      List.of(
          "view",
          "scoreboard",
          "charts",
          "axes",
          "chart-option",
          "line-option",
          "probe-option",
          "scatter-option",
          "page");

  private static final PercentEscaper CSV_IN_URL = new PercentEscaper(",.=/-_", false);

  private HtmlReport() {}

  static String render(Report report) throws IOException {
    return render(
        "index.jte",
        Map.of(
            "report",
            report,
            "csvInUrl",
            CSV_IN_URL.escape(ResultsCsv.render(report.results())),
            "jsonGzip",
            gzip(Json.line(report.results())),
            "scripts",
            scripts()));
  }

  static String render(Page page) {
    return render("page.jte", Map.of("page", page, "scripts", page.hasCharts() ? scripts() : ""));
  }

  private static String render(String template, Map<String, Object> content) {
    Map<String, Object> params = new HashMap<>(content);
    params.put("style", "<style>\n" + resource("report.css") + "</style>");
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render(template, params, html);
    return html.toString().stripLeading();
  }

  /** An import map of data URLs lets the modules import each other with no file and no bundler. */
  private static String scripts() {
    Map<String, String> imports = new TreeMap<>();
    for (String module : MODULES) {
      imports.put(
          module, "data:text/javascript;base64," + base64(resource("scripts/" + module + ".js")));
    }
    String echarts =
        "/META-INF/resources/webjars/echarts/" + Versions.of("echarts") + "/dist/echarts.min.js";
    return script("", resource(echarts))
        + script(" type=\"importmap\"", Json.line(Map.of("imports", imports)))
        + script(" type=\"module\"", "import \"page\";");
  }

  private static String script(String attributes, String content) {
    return "<script" + attributes + ">" + content + "\n</script>\n";
  }

  /** The raw samples would otherwise be the larger part of the page. */
  private static String gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String resource(String name) {
    return Resources.text(HtmlReport.class, name);
  }
}
