@import gg.jte.Content
@import java.util.List
@param String title
@param String subtitle
@param List<String> answers = java.util.List.of()
@param List<String> warnings
@param String style
@param String scripts
@param Content content
<!doctype html>
<html lang="en" data-generator="kvbench">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
$unsafe{style}
<script>document.documentElement.classList.add("js");</script>
</head>
<body>
<header>
  <h1>${title}</h1>
  <p class="note">${subtitle}</p>
</header>
<main>
  @for(String answer : answers)
    <p class="answer">${answer}</p>
  @endfor
  @for(String warning : warnings)
    <p class="warning" role="note">${warning}</p>
  @endfor
  ${content}
</main>
$unsafe{scripts}
</body>
</html>
