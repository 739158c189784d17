#pragma once

#include "core/sandbox/Overlay.h"

namespace systole {

class SessionSandbox;

/// A throwaway overlay of the project, on which commands run before anyone has approved them. Its upper layer
/// holds exactly what they changed. The files are deleted with the last reference to the trial.
struct Trial {
    OverlayPtr overlay;
    Overlay::Layers layers;
    qint64 startNs =
        0; ///< A file of the project that has changed after this time was saved by somebody else.

    /// Mounts a new overlay on the project at `root`, as `draft` shows it if that is set. Blocks.
    static Result<std::shared_ptr<const Trial>> begin(SessionSandbox &sandbox, const QString &root,
                                                      const OverlayPtr &draft = {});

    /// Returns true if no command has written to the overlay.
    bool isUntouched() const;
    /// Returns true if commands on this trial see a folder at `path`.
    bool hasFolder(const QString &path) const;
};

using TrialPtr = std::shared_ptr<const Trial>;

} // namespace systole
