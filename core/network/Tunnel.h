#pragma once

#include <QTcpSocket>

namespace systole {

/// Copies bytes between two connected sockets, in both directions, until either closes. It owns both, and
/// deletes itself at the end.
class Tunnel : public QObject
{
    Q_OBJECT

public:
    Tunnel(QTcpSocket *one, QTcpSocket *other, QObject *parent);

private:
    void copy();

    QTcpSocket *m_one;
    QTcpSocket *m_other;
};

} // namespace systole
