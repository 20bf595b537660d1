#pragma once

#include "libmap/edit/arguments.hpp"
#include "libmap/edit/change.hpp"
#include "libmap/edit/editor.hpp"

// The commands that alter a scene. A new one is a function here and a line in editor.cpp's table.
namespace libmap::editing {

/// What a command works with.
struct Context {
    Arguments& arguments;
    Change& change;
    const EditOptions& options;
    EditReply& reply;

    const Scene& scene() const { return change.scene(); }
    SceneIndex& index() const { return change.index(); }
};

void block(Context& context);
void open(Context& context);
void walk(Context& context);
void fly(Context& context);
void height(Context& context);

void paint(Context& context);
void wall(Context& context);
void unwall(Context& context);
void intgrid(Context& context);

void add(Context& context);
void move(Context& context);
void set(Context& context);
void remove(Context& context);
void resize(Context& context);

}  // namespace libmap::editing
