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

# The rest need FFmpeg, flac and opus-tools too. A .s16 file beside one is what
# SoX, or libopus through FFmpeg, decodes.
mkdir -p formats
cd formats
ff() { ffmpeg -loglevel error -y "$@"; }
exact="-fflags +bitexact"
sox -R -n -r 48000 -c 2 -b 16 rich.wav synth 0.08 pinknoise pluck G4 vol 0.4
for adpcm in ima ms; do
	sox -R rich.wav -r 11025 -e $adpcm-adpcm $adpcm-stereo.wav
	ff -i rich.wav -ar 8000 -ac 1 -c:a "adpcm_$([ $adpcm = ima ] && echo ima_wav || echo ms)" -block_size 256 $exact $adpcm-mono.wav
	for file in $adpcm-stereo $adpcm-mono; do sox -D $file.wav -L $file.s16; done
done
opus() { name=$1 && shift && ff -i rich.wav -c:a libopus "$@" $exact $name.opus && ff -c:a libopus -i $name.opus -f s16le $name.s16; }
opus celt -b:a 96k
opus silk -ac 1 -b:a 10k -application voip
opus hybrid -ac 1 -b:a 24k -application voip -cutoff 20000
ff -i rich.wav -ac 3 -channel_layout 3.0 -c:a libopus -b:a 24k $exact three.opus
rm rich.wav

# The tones again, in other forms.
tone tone44100.flac 44100 2 "-b 16"
tone tone24000.flac 24000 2 "-b 24"
ff -i tone44100.flac -f flac - | cat >tone-piped.flac
metaflac --remove --block-type=PADDING --dont-use-padding tone-piped.flac
ff -i tone44100.flac -c:a flac $exact tone-flac.oga
opusenc --quiet --padding 0 --serial 1 tone44100.flac tone.opus
ff -f lavfi -i color=red:32x32:d=0.3 -i tone44100.flac -c:v libtheora -c:a libvorbis -q:a 6 $exact tone-video.ogg
loop="-metadata LOOPSTART=882 -metadata LOOPLENGTH=2205"
ff -i tone44100.flac -c:a libvorbis $loop $exact loop.ogg
ff -i tone44100.flac -metadata_header_padding 0 -metadata loop_start=0:00.02 -metadata LOOP_END=3087 $exact loop.flac
ff -i tone44100.flac -c:a libopus -metadata LOOPSTART=960 -metadata LOOPEND=3360 $exact loop.opus
ff -f lavfi -i "aevalsrc=0.1|0.2|0.9:c=2.1:d=0.01:s=48000" -metadata_header_padding 0 -sample_fmt s16 $exact 2.1.flac
ff -f lavfi -i "aevalsrc=0.1|0.2|0.9:c=2.1:d=0.01:s=48000" $exact 2.1.wav
ff -f lavfi -i "aevalsrc=0.1|0.2|0.3|0.04:c=4.0:d=0.01:s=48000" $exact 4.0.wav
ff -f lavfi -i "aevalsrc=0.1|0.2|0.3|0.04:c=quad:d=0.01:s=48000" $exact quad.wav
ff -f lavfi -i "aevalsrc=0.4|0.9:c=FC+LFE:d=0.01:s=48000" $exact 1.1.wav
