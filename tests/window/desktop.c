// Usage: desktop WINDOW drop PATH, or desktop WINDOW close
// Sends an X11 window the two things that xdotool cannot: a file dropped by the XDND protocol, as a
// file manager does it, and the message of a window manager's close button.
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { XDND_VERSION = 5, LONGEST_URI = 4096 };

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static void send_message(Display *display, Window window, const char *type, const long data[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = atom(display, type),
                                .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, window, False, NoEventMask, &event);
}

static void hand_over(Display *display, const XSelectionRequestEvent *request, const char *path) {
    char uri[LONGEST_URI];
    snprintf(uri, sizeof uri, "file://%s\r\n", path);
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)uri, (int)strlen(uri));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

static void drop_file(Display *display, Window window, const char *path) {
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);
    send_message(display, window, "XdndEnter",
                 (long[5]){(long)source, XDND_VERSION << 24, (long)atom(display, "text/uri-list")});
    send_message(display, window, "XdndPosition",
                 (long[5]){(long)source, [4] = (long)atom(display, "XdndActionCopy")});
    send_message(display, window, "XdndDrop", (long[5]){(long)source});
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest)
            hand_over(display, &event.xselectionrequest, path);
    } while (event.type != ClientMessage ||
             event.xclient.message_type != atom(display, "XdndFinished"));
}

int main(int argc, char **argv) {
    const int drops = argc == 4 && strcmp(argv[2], "drop") == 0;
    Display *display =
        drops || (argc == 3 && strcmp(argv[2], "close") == 0) ? XOpenDisplay(NULL) : NULL;
    if (!display) {
        fputs("usage, with a display: desktop WINDOW drop PATH, or desktop WINDOW close\n", stderr);
        return EXIT_FAILURE;
    }
    const Window window = strtoul(argv[1], NULL, 0);
    if (drops)
        drop_file(display, window, argv[3]);
    else
        send_message(display, window, "WM_PROTOCOLS",
                     (long[5]){(long)atom(display, "WM_DELETE_WINDOW")});
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
