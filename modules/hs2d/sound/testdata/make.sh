#!/bin/sh
# Writes the test sounds with SoX: 0.1 s of 440 Hz on the left and 1000 Hz on
# the right, at half of full scale. Run it in this directory.
set -e
tone() { sox -R -D -r "$2" -c "$3" -n $4 "$1" synth 0.1 sine 440 $([ "$3" = 1 ] || echo sine 1000) vol 0.5; }
tone u8.wav 8000 1 "-b 8"
tone s16.wav 44100 2 "-b 16"
tone s24.wav 96000 1 "-b 24" # extensible
tone s32.wav 11025 2 "-b 32" # extensible
tone f32.wav 48000 1 "-e float -b 32"
tone f64.wav 22050 1 "-e float -b 64"
tone ulaw.wav 8000 1 "-e u-law"
tone stereo.ogg 44100 2 "-C 6"
tone mono.ogg 22050 1 "-C 6"
tone stereo.mp3 44100 2 "-C -0.2" # variable rate, with a Xing tag
tone mono.mp3 22050 1 "-C -0.2"

# Bursts of noise make an encoder switch block sizes. The .s16 file is what
# libvorbis decodes.
sox -R -n -r 32000 -c 2 -C 3 bursts.ogg synth 0.06 pinknoise pluck G5 vol 0.4 pad 0.08 0.03 repeat 1
sox -D bursts.ogg -L bursts.s16

# A tone for each speaker, in Vorbis order: left, centre, right, two at the back, subwoofer.
sox -R -n -r 48000 -c 6 -C 8 surround.ogg synth 0.1 sine 440 sine 0 sine 1000 sine 0 sine 0 sine 60 vol 0.5

# Low rates at a constant bit rate, which pads some frames, and what libmad decodes.
for rate in 11025 22050; do
	sox -R -n -r $rate -c 1 -C 32 padded$rate.mp3 synth 0.3 pinknoise vol 0.4
	sox -D padded$rate.mp3 -L padded$rate.s16
done
