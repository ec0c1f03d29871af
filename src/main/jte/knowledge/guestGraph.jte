@import dev.sagan.web.knowledge.GraphPage
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param GraphPage page
@template.layout.guest(frame = frame, title = "Around " + page.centre().label().text(), content = @`@template.knowledge.around(page)`)
