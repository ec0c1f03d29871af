@import dev.sagan.web.guest.RecordPage
@param RecordPage page
@template.layout.guest(title = page.view().title(), content = @`@template.guest.text(page)`)
