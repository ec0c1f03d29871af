@import dev.sagan.web.page.GuestFrame
@import dev.sagan.web.page.Icon
@import gg.jte.Content
@param String title
@param Content content
@param GuestFrame frame = null
<%-- With no frame, this is the page behind a share link, which leads nowhere. --%>
<!doctype html>
<html lang="en">
<head>
@template.layout.head(title + " · Sagan")
<link rel="stylesheet" href="/static/guest.css">
@if(frame != null)@template.layout.installable()@endif
<script src="/static/theme.js"></script>
<script src="/static/guest.js" type="module"></script>
</head>
<body>
<header class="guestbar">
  @if(frame == null)
    <span class="brand">@template.part.icon(Icon.LOGO)Sagan</span>
  @else
    <a class="brand" href="/">@template.part.icon(Icon.LOGO)Sagan</a>
    @if(frame.owner())
      <span class="muted push">As a guest sees it</span>
    @else
      <a class="btn quiet push" href="/mentor/updates">Updates</a>
      <a class="btn quiet" href="/shared">Shared</a>
      <a class="btn quiet" href="/search" aria-label="Search">@template.part.icon(Icon.SEARCH)</a>
      <a class="btn quiet" href="/notifications" aria-label="Notifications">@template.part.icon(Icon.BELL)</a>
      <a class="btn quiet" href="/account">Account</a>
    @endif
  @endif
</header>
<main class="page guest" id="main">${content}</main>
</body>
</html>
