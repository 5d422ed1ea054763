# Answers each key after exactly MS milliseconds: perl delay.pl [MS]. Digits type another MS.
use strict;
use warnings;
use Time::HiRes qw(clock_gettime sleep CLOCK_MONOTONIC);

my ($ms, $typed) = (shift() // 0, "");
system 'stty raw -echo';
$| = 1;
print "ready\r\n";
for (my $count = 1; sysread STDIN, my $key, 1; $count++) {
    if ($key =~ /\d/) {
        $ms = $typed .= $key;
        next;
    }
    $typed = "";
    my $delay = $ms / 1000;
    my $due = clock_gettime(CLOCK_MONOTONIC) + $delay;
    sleep $delay - 0.001 if $delay > 0.001;
    1 while clock_gettime(CLOCK_MONOTONIC) < $due;
    print "\e[2J\e[H", map({ "row $_ of the list\r\n" } 1 .. 20), "answer $count. Given after $ms.";
}
