import numpy as np

from benchmarks.training import good, network, playouts
from engine.players.kernel.network import trained_network
from engine.players.kernel.playouts.policy import trained_weights
from engine.variants import CHIAMATA


def test_the_training_script_makes_a_network_of_the_shipped_shape_the_same_each_time(tmp_path):
    made = []
    for name in ("one.npz", "two.npz"):
        network.main(players=4, updates=2, out=tmp_path / name)
        with np.load(tmp_path / name) as layers:
            made.append(list(layers.values()))
    assert [layer.shape for layer in made[0]] == [layer.shape for layer in trained_network(4)]
    assert all(map(np.array_equal, *made))
    assert all(layer[-1].any() for layer in made[0]), "the biases start at zero"


def test_the_tuning_script_moves_the_weights_the_same_way_each_time():
    tuned = good.tune(players=2, steps=2)
    assert tuned == good.tune(players=2, steps=2)
    assert tuned.trump != good.START["trump"][0]


def test_the_play_out_script_learns_weights_of_the_shipped_shape_the_same_each_time():
    made = playouts.train(CHIAMATA, lessons=200)
    assert made.shape == trained_weights(5).shape
    assert made.any()
    assert np.array_equal(made, playouts.train(CHIAMATA, lessons=200))
