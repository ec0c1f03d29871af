@import dev.sagan.inbox.MachineLine
@import dev.sagan.platform.Amounts
@import dev.sagan.web.machine.MachinesPage
@import dev.sagan.web.page.Frame
@param Frame frame
@param MachineLine machine
!{var rental = machine.rental(); var id = rental.id().toString();}
<tr id="machine-${id}">
  <th scope="row">
    @if(machine.label() == null)Orphan@else<a href="${machine.label().href()}">${machine.purpose()}</a>@endif
    <small>${machine.hardware()}</small>
    <small><code>${rental.name()}</code></small>
  </th>
  <td data-label="Phase">@template.part.state(MachinesPage.state(machine))<small class="indented">${MachinesPage.remark(machine)}</small></td>
  <td class="num" data-label="Last sign of life">@template.part.time(machine.lastSignOfLife())</td>
  <td class="num" data-label="An hour">${Amounts.dollarsOrDash(rental.usdPerHour())}</td>
  <td class="num" data-label="Spent">${Amounts.dollarsOrDash(rental.spentUsd())}</td>
  <td class="num" data-label="Time left">${MachinesPage.time(machine.timeLeft())}</td>
  <td>
    <div class="buttons">
      @if(machine.mayBeStopped())
        @if(machine.timeLeft() != null)@template.machine.extend(frame, machine.extensions())@endif
        <a class="btn" href="/machines/${id}/stop" aria-label="Stop ${rental.name()}">Stop</a>
      @elseif(machine.mayBeDeleted())
        <a class="btn turn" href="/machines/delete?of=${id}" aria-label="Delete ${rental.name()}">Delete</a>
      @endif
    </div>
  </td>
</tr>
