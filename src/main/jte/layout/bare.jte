@import dev.sagan.web.page.Icon
@import gg.jte.Content
@param String title
@param Content content
<!doctype html>
<html lang="en">
<head>
@template.layout.head(title + " · Sagan")
<script src="/static/theme.js"></script>
</head>
<body>
<main class="bare">
  <a class="brand" href="/">@template.part.icon(Icon.LOGO)Sagan</a>
  <h1>${title}</h1>
  ${content}
</main>
</body>
</html>
