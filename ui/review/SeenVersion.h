#pragma once

#include "core/changes/ChangeSet.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Highlighter;

/// A box that shows how a hunk's new lines differ from those that the user saw in an earlier round.
class SeenVersion : public Surface
{
    Q_OBJECT

public:
    /// `shown` is the file's change with the user's rewrites, and `proposal` is the model's own.
    SeenVersion(const FileChange &shown, const FileChange &proposal, int hunk,
                const QByteArrayList &seenLines, Highlighter &highlighter, QWidget *parent);
};

} // namespace systole
