#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

class QCheckBox;
class QListWidget;

namespace systole {

class Highlighter;
class RewindFiles;
class SegmentSwitch;

/// Lets the user pick a point and what to take back to it, shows what that would do, and has it done.
class RewindDialog : public FramedDialog
{
    Q_OBJECT

public:
    /// Starts at the point with that id or, if there is none, at the latest. `points` has at least one.
    RewindDialog(SessionConnection &session, const QList<RewindPoint> &points, const QString &pointId,
                 const QString &root, Highlighter &highlighter, QWidget *parent);

    /// Not while the files are being written.
    void reject() override;

private:
    enum Scope { Both, FilesOnly, ConversationOnly };

    QWidget *makePointList();
    const RewindPoint &point() const;
    void loadPlan();
    void refresh();
    void rewind();

    SessionConnection &m_session;
    QList<RewindPoint> m_points; ///< The latest first.
    QListWidget *m_list;
    RewindFiles *m_files;
    SegmentSwitch *m_scope;
    Scope m_pickedScope = Both;
    QCheckBox *m_withJobs;
    TextLabel *m_outcome;
    TextLabel *m_problem;
    Button *m_rewind;
    std::stop_source m_loading;
    bool m_isWaiting = false;
    bool m_isRewinding = false;
};

} // namespace systole
