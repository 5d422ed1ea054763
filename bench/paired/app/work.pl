use strict;
use warnings;

my $kind = shift;
open my $file, '<', 'rounds.json' or die "rounds.json: $!";
my ($rounds) = <$file> =~ /"$kind":(\d+)/;

sub work {
    my $state = 1;
    $state = ($state * 75 + 74) % 65537 for 1 .. $rounds;
    print "done $state\n";
}

$| = 1;
if ($kind eq 'command') {
    work();
} else {
    print "ready\n";
    work() while <STDIN>;
}
