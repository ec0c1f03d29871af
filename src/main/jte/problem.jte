@import dev.sagan.web.page.ErrorPage
@param ErrorPage page
@template.layout.bare(title = page.title(), content = @`
  <p>${page.message()}</p>
  <p><a class="btn" href="/">Go to the start page</a></p>
  <small>HTTP ${page.status().value()}</small>
`)
