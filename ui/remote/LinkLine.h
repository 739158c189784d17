#pragma once

#include "core/remote/LinkStatus.h"

#include <QWidget>

namespace systole {

class Button;
class TextLabel;

/// Says above the composer that a remote session is out of reach, and offers the remedy. It is hidden
/// otherwise.
class LinkLine : public QWidget
{
    Q_OBJECT

public:
    explicit LinkLine(QWidget *parent = nullptr);

    void present(const QString &host, const LinkStatus &link, bool isTakenOver);

signals:
    void remedyRequested();

private:
    TextLabel *m_text;
    TextLabel *m_problem;
    Button *m_remedy;
};

} // namespace systole
