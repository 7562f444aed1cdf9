package dev.kvbench.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.Resources;
import dev.kvbench.model.Versions;
import dev.kvbench.report.view.Report;
import dev.kvbench.text.Json;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;

/** {@code index.html}: one file with its styles, scripts and data inside, so it works offline. */
public final class HtmlReport {
  public static final String START =
      "<!doctype html>\n<html lang=\"en\" data-generator=\"kvbench\">";

  private static final List<String> MODULES =
      List.of(
          "page",
          "address",
          "dom",
          "stores",
          "tables",
          "charts",
          "axes",
          "row-chart",
          "line-option",
          "probe-option",
          "scatter-option",
          "ratios",
          "ranking",
          "side-by-side",
          "downloads");

  private HtmlReport() {}

  public static String render(Report report) {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("report.jte", report, html);
    return html.toString().stripLeading();
  }

  public static String style() {
    return "<style>\n" + resource("report.css") + "</style>";
  }

  /** Data for the scripts. With no angle bracket in it, no text can end its element. */
  public static String data(Object value) {
    return script(" type=\"application/json\"", Json.line(value).replace("<", "\\u003c"));
  }

  /** An import map of data URLs lets the modules import each other with no file and no bundler. */
  public static String scripts(Report report) {
    Map<String, String> imports = new TreeMap<>();
    for (String module : MODULES) {
      imports.put(
          module,
          "data:text/javascript;base64,"
              + Base64.getEncoder()
                  .encodeToString(resource("scripts/" + module + ".js").getBytes(UTF_8)));
    }
    // Most pages have only charts of rows, so the library is kept as text until one needs it.
    String echarts =
        Resources.text(
            HtmlReport.class,
            "/META-INF/resources/webjars/echarts/"
                + Versions.of("echarts")
                + "/dist/echarts.min.js");
    return data(ImmutableMap.of("stores", report.stores(), "terms", report.terms()))
        + script(" type=\"text/plain\" id=\"echarts\"", echarts)
        + script(" type=\"importmap\"", Json.line(Map.of("imports", imports)))
        + script(" type=\"module\"", "import \"page\";");
  }

  /** The raw samples would otherwise be the larger part of the file. */
  public static String packed(Report.Download download) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(download.content().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return script(
        " type=\"application/gzip\" id=\"" + download.name() + "\"",
        Base64.getEncoder().encodeToString(packed.toByteArray()));
  }

  private static String script(String attributes, String content) {
    return "<script" + attributes + ">" + content + "</script>\n";
  }

  private static String resource(String name) {
    return Resources.text(HtmlReport.class, "/dev/kvbench/report/" + name);
  }
}
